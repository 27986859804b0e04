import { describeCheck } from '../support/check-table';
import { snapshot, solo, state } from '../support/snapshots';

const rebooting = (minutes?) => snapshot([solo('db/0', { agent: state('rebooting', '', minutes) })]);

describeCheck('reboot-stuck', {
  fires: [['a reboot of three hours ago', rebooting(180), { summary: 'db: db/0 has been rebooting for 3 hours' }]],
  silent: [
    ['a reboot that has just begun', rebooting(2)],
    ['a reboot of unknown age', rebooting()],
  ],
});
